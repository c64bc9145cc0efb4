package dev.headroom.system;

import java.util.function.BooleanSupplier;

/**
 * A denial that has been staged in a namespace of its own.
 *
 * @param cause words that the cause must have
 * @param remedy the index of the remedy to run
 * @param mended tries the request again, or looks whether the controller has got it through
 */
record Incident(String namespace, String cause, int remedy, BooleanSupplier mended) {}
