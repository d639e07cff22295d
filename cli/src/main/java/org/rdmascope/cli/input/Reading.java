package org.rdmascope.cli.input;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.Engine;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.live.CaptureStatus;
import org.rdmascope.source.live.LiveCapture;

/** A capture that is open and can be read once: files, or packets that are still arriving. */
public interface Reading extends Closeable {
    /**
     * Runs the engine to the end. A failure to read is thrown after the engine has finished.
     *
     * @param pulse beats only while packets arrive as they happen, and should put out whatever is waiting
     */
    void run(Engine engine, LiveCapture.Pulse pulse) throws IOException;

    OptionalLong drops();

    /** Says that no more packets are needed, which ends a live capture. */
    default void stop() {}

    /** Ends a live capture once what has been captured is analysed. */
    default void end() {}

    /** Null for files. */
    default @Nullable CaptureStatus status() {
        return null;
    }

    default boolean wasSignalled() {
        return false;
    }

    /** The engine gets the blocks of {@code first} before any frame. */
    static Reading of(List<CustomBlock> first, FrameSource source) {
        return new Reading() {

            @Override
            public void run(Engine engine, LiveCapture.Pulse pulse) throws IOException {
                first.forEach(engine::accept);
                engine.run(source);
            }

            @Override
            public OptionalLong drops() {
                return source.drops();
            }

            @Override
            public void close() throws IOException {
                source.close();
            }
        };
    }
}
