package dev.headroom.cli;

import picocli.CommandLine.Command;

@Command
final class UsageCommand {}
