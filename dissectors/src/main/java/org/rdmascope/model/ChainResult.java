package org.rdmascope.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One lifetime of a memory key. The upper 24 bits of a key are its index, and the lowest 8 its tag.
 *
 * @param command the first command that it served
 * @param commands how many commands advertised it; more than one means a global or long-lived key
 * @param previousKey the key that had this index before
 * @param origin null unless the key was first seen on another connection
 * @param sourceKey for a read sink, the key that it first read from
 */
public record ChainResult(
        int connection,
        Address owner,
        long key,
        Role role,
        @Nullable String command,
        long commands,
        @Nullable Long previousKey,
        @Nullable Long sourceKey,
        Invalidation invalidation,
        List<Step> steps,
        @Nullable Origin origin)
        implements Serializable {

    /** The chain with which the same life of the key began, by its connection and its first frame. */
    public record Origin(int connection, long frame) implements Serializable {}

    public enum Role {
        ADVERTISED,
        READ_SINK,
        UNADVERTISED
    }

    public enum Invalidation {
        REMOTE,
        LOCAL,
        UNKNOWN
    }

    public ChainResult withSteps(List<Step> others) {
        return new ChainResult(
                connection,
                owner,
                key,
                role,
                command,
                commands,
                previousKey,
                sourceKey,
                invalidation,
                List.copyOf(others),
                origin);
    }

    public long firstFrame() {
        return steps.get(0).first().frame();
    }

    /** The part of the key that stays when the memory is registered again. */
    public long index() {
        return key >>> 8;
    }
}
