package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TerminalTest {
  @Test
  void escapesControlCharactersAndKeepsOtherText() {
    assertThat(Terminal.printable("web\033[2J\n\u009bé")).isEqualTo("web\\u001b[2J\\u000a\\u009bé");
  }
}
