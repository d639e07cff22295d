package org.rdmascope.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.output.share.Secret;
import org.rdmascope.output.share.ShareSummary;
import org.rdmascope.output.share.SharedCopy;
import org.rdmascope.source.Frame;
import org.rdmascope.store.PacketStore;
import org.rdmascope.testing.Frames;

/** A conversation whose copy for sharing is made, and read again. */
final class ShareTarget extends ConversationsTarget {
    @Override
    public void run(byte[] input) throws IOException {
        List<Frame> frames = frames(Records.split(input));
        Path copy = Files.createTempFile("rdmascope-share", ".pcapng");
        try (PacketStore store = PacketStore.create(Options.DEFAULT, null)) {
            Engine engine = new Engine(Options.DEFAULT, new Bus(), store);
            frames.forEach(engine::accept);
            engine.finish(OptionalLong.empty());
            ShareSummary summary = SharedCopy.save(
                    store,
                    Options.DEFAULT,
                    OptionalLong.empty(),
                    new Secret(new byte[Secret.MIN_BYTES]),
                    copy,
                    done -> {});
            summary.paragraphs().forEach(Inspector::checkHarmless);
            FuzzTarget.check(Frames.of(copy).size() == summary.frames(), "the copy lacks frames");
        } finally {
            Files.delete(copy);
        }
    }
}
