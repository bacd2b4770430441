package org.tracts.atl;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells beforehand the steps of those calls on a string that can take any time or memory. */
final class StringCost {
  /** A regular expression reads so many characters for one step. */
  private static final int READS_PER_STEP = 20;

  /** On a shorter text, trying a regular expression first costs more than it can save. */
  private static final int LEAST_TRIED = 12;

  private StringCost() {}

  /** Spends the call's steps on a budget that is only for this trial. */
  static void charge(String text, String operation, Object[] arguments, StepBudget trial) {
    if (arguments.length == 1 && arguments[0] instanceof Integer times) {
      switch (operation) {
        case "repeat" -> trial.spend((long) text.length() * times);
        case "indent" -> trial.spend(text.lines().count() * times);
        default -> {}
      }
    } else if (text.length() >= LEAST_TRIED
        && arguments.length > 0
        && arguments[0] instanceof String regex) {
      switch (operation) {
        case "matches" -> matcher(regex, text, trial).matches();
        case "replaceFirst" -> matcher(regex, text, trial).find();
        case "split", "regexReplaceAll" -> {
          int inserted =
              arguments.length > 1 && arguments[1] instanceof String by ? by.length() : 0;
          for (Matcher matcher = matcher(regex, text, trial); matcher.find(); ) {
            trial.spend(inserted);
          }
        }
        default -> {}
      }
    }
  }

  private static Matcher matcher(String regex, String text, StepBudget trial) {
    return Pattern.compile(regex)
        .matcher(
            new CharSequence() {
              private long reads;

              @Override
              public char charAt(int index) {
                trial.spend(++reads % READS_PER_STEP == 0 ? 1 : 0);
                return text.charAt(index);
              }

              @Override
              public int length() {
                return text.length();
              }

              @Override
              public CharSequence subSequence(int from, int to) {
                return text.subSequence(from, to);
              }

              @Override
              public String toString() {
                return text;
              }
            });
  }
}
