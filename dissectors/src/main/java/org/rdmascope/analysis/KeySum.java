package org.rdmascope.analysis;

import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Totals;

/** Sums up one connection's chains of one role. */
final class KeySum {
    private long count;
    private long remotelyInvalidated;
    private long locallyInvalidated;
    private long reusedIndexes;
    private ChainResult example;
    private int richness;

    KeySum(ChainResult first) {
        example = first;
    }

    ChainResult.Role role() {
        return example.role();
    }

    void add(ChainResult chain) {
        count(chain.invalidation(), chain.previousKey() != null);
        int shown = Totals.Keys.richness(chain);
        if (shown > richness) {
            richness = shown;
            example = chain;
        }
    }

    void count(ChainResult.Invalidation invalidation, boolean reusesIndex) {
        count++;
        remotelyInvalidated += invalidation == ChainResult.Invalidation.REMOTE ? 1 : 0;
        locallyInvalidated += invalidation == ChainResult.Invalidation.LOCAL ? 1 : 0;
        reusedIndexes += reusesIndex ? 1 : 0;
    }

    boolean hasAsGoodAnExample(int other) {
        return richness >= other;
    }

    Totals.Keys result() {
        return new Totals.Keys(count, remotelyInvalidated, locallyInvalidated, reusedIndexes, example);
    }
}
