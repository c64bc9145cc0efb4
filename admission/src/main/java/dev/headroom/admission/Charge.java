package dev.headroom.admission;

/** What one object adds to every quota whose scopes match its traits. */
public record Charge(Resources amounts, Traits traits) {
  public static final Charge NONE = new Charge(Resources.NONE, Traits.UNSCOPED);

  /** What so many like objects add. */
  public Charge times(int count) {
    return count == 1 ? this : new Charge(amounts.times(count), traits);
  }

  /** The part of this charge that a quota counts. */
  public Resources against(Quota quota) {
    return quota.matches(traits) ? amounts.only(quota.hard()::has) : Resources.NONE;
  }
}
