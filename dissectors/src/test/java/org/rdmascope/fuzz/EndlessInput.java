package org.rdmascope.fuzz;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.output.report.Report;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.Captures;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Trace;

/** {@code EndlessInput KIND}: analyses a few kilobytes that decompress to gigabytes, and prints how that ended. */
public final class EndlessInput {
    private EndlessInput() {}

    public static void main(String[] arguments) throws IOException {
        byte[] start = arguments[0].equals("frames")
                ? Trace.pcapHeader(LinkType.ETHERNET)
                : new Bytes()
                        .add(Frames.saved(List.of(), CaptureFormat.PCAPNG))
                        .littleEndian(0xbad, 4)
                        .littleEndian(0xffff_fffcL, 4)
                        .toArray();
        byte[] megabyte = Zstd.compress(new byte[1 << 20]);
        List<InputStream> parts = new ArrayList<>(List.of(new ByteArrayInputStream(Zstd.compress(start))));
        for (int i = 0; i < Integer.parseInt(arguments[1]); i++) {
            parts.add(new ByteArrayInputStream(megabyte));
        }
        Report report = new Report("endless");
        try (FrameSource source = Captures.open(new SequenceInputStream(Collections.enumeration(parts)))) {
            Bus results = new Bus();
            report.watch(results);
            new Engine(Options.DEFAULT, results, null).run(source);
            System.out.println(report.capture().frames() + " frames");
        } catch (CaptureException e) {
            System.out.println(e.getMessage());
        }
    }
}
