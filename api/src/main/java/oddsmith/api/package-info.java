/**
 * Oddsmith for Java programs. Start at {@link oddsmith.api.Pack}, or for JUnit at {@link
 * oddsmith.api.PackTests}.
 *
 * <p>This is the only public package: later releases keep all that it has. Its objects never
 * change, and any of them may be shared between threads. No argument or result is null. Bad input,
 * and a limit that is reached, throw {@link oddsmith.api.OddsmithException}. Interrupting a thread
 * stops its run with a {@link java.util.concurrent.CancellationException}.
 */
@NullMarked
package oddsmith.api;

import org.jspecify.annotations.NullMarked;
