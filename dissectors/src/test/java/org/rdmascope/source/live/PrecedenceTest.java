package org.rdmascope.source.live;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PrecedenceTest {
    private static final String ORDINARY = "0";
    private static final String REAL_TIME = "2";

    private record Claim(Precedence precedence, Path stat) {
        String policy() throws IOException {
            String text = Files.readString(stat);
            return text.substring(text.lastIndexOf(')')).split(" ", -1)[39];
        }

        void reviewUntil(String policy) throws IOException, InterruptedException {
            while (!policy().equals(policy)) {
                precedence.review();
                Thread.sleep(10);
            }
        }
    }

    private volatile boolean flooded;
    private volatile boolean ended;

    @Test
    void aThreadThatNeverRestsGivesWayUntilItDoes() throws IOException, InterruptedException {
        CompletableFuture<Claim> claimed = new CompletableFuture<>();
        Daemons.start("claimant", () -> {
            try {
                claimed.complete(new Claim(
                        Precedence.claim(), Path.of("/proc/thread-self/stat").toRealPath()));
            } catch (IOException | LinkageError e) {
                claimed.completeExceptionally(e);
            }
            while (!ended) {
                LockSupport.parkNanos(flooded ? 0 : 1_000_000);
            }
        });
        try {
            Claim claim = claimed.join();
            assumeTrue(claim.policy().equals(REAL_TIME), "real-time priority is not allowed here");
            flooded = true;
            claim.reviewUntil(ORDINARY);
            flooded = false;
            claim.reviewUntil(REAL_TIME);
        } finally {
            ended = true;
        }
    }
}
