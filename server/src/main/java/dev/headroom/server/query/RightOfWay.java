package dev.headroom.server.query;

import dev.headroom.history.Coverage;
import dev.headroom.history.Fact;
import dev.headroom.history.History;
import dev.headroom.history.NamespaceId;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Makes work that nobody waits for give up, once somebody's query starts to read history. */
final class RightOfWay {
  /** Ends the work. Pausing it could hold the very threads that the query needs. */
  static final class Yielded extends RuntimeException {
    private static final long serialVersionUID = 1;

    Yielded() {
      super(null, null, false, false);
    }
  }

  private final AtomicInteger claims = new AtomicInteger();

  History claiming(History history) {
    return new View(history) {
      @Override
      public void forEach(NamespaceId namespace, long until, Consumer<Fact> action) {
        claims.incrementAndGet();
        try {
          history.forEach(namespace, until, action);
        } finally {
          claims.decrementAndGet();
        }
      }
    };
  }

  /** Its {@code forEach} throws {@link Yielded}. */
  History yielding(History history) {
    return new View(history) {
      @Override
      public void forEach(NamespaceId namespace, long until, Consumer<Fact> action) {
        history.forEach(namespace, until, fact -> {
          if (claims.get() > 0) {
            throw new Yielded();
          }
          action.accept(fact);
        });
      }
    };
  }

  private abstract static class View implements History {
    private final History whole;

    View(History whole) {
      this.whole = whole;
    }

    @Override
    public List<NamespaceId> namespaces() {
      return whole.namespaces();
    }

    @Override
    public boolean mayHaveRefusals(NamespaceId namespace) {
      return whole.mayHaveRefusals(namespace);
    }

    @Override
    public Coverage coverage() {
      return whole.coverage();
    }
  }
}
