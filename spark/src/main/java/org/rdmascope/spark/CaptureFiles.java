package org.rdmascope.spark;

import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.Engine;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.taps.CaptureSet;

/**
 * Reads one capture from a Hadoop file system. What is wrong with a file becomes a finding. A failure of the file system
 * fails the task instead, so that Spark tries again and no row is lost in silence.
 */
final class CaptureFiles {
    private final List<String> names;
    private final Configuration hadoop;
    private @Nullable IOException outage;

    CaptureFiles(List<String> names, Configuration hadoop) {
        this.names = names;
        this.hadoop = hadoop;
    }

    /** Without the local system's side files of checksums, whose names break on a time such as 10:30 in a capture's. */
    static FileSystem systemOf(Path path, Configuration hadoop) throws IOException {
        FileSystem system = path.getFileSystem(hadoop);
        return system instanceof LocalFileSystem local ? local.getRawFileSystem() : system;
    }

    String name() {
        return names.get(0);
    }

    List<CaptureFile> files() {
        return names.stream()
                .map(name -> new CaptureFile(name, () -> open(name)))
                .toList();
    }

    /** Ends early if the thread is interrupted. */
    void run(Engine engine, Set<Integer> rocePorts) throws IOException {
        boolean began = false;
        try (FrameSource source = names.size() == 1
                ? CaptureSet.alone(files().get(0), rocePorts)
                : CaptureSet.together(files(), rocePorts)) {
            began = true;
            engine.run(source, Thread.currentThread()::isInterrupted);
        } catch (IOException damage) {
            // Once it runs, the engine makes the finding itself.
            if (!began) {
                engine.damaged(damage);
                engine.finish(OptionalLong.empty());
            }
        }
        if (outage != null) {
            throw outage;
        }
    }

    private InputStream open(String name) throws IOException {
        Path path = new Path(name);
        InputStream stream;
        try {
            stream = systemOf(path, hadoop).open(path);
        } catch (IOException e) {
            throw judged(e);
        }
        return new FilterInputStream(stream) {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                try {
                    return in.read(bytes, offset, length);
                } catch (IOException e) {
                    throw judged(e);
                }
            }
        };
    }

    /** Trying again does not help a file that is gone, forbidden or corrupt. */
    private IOException judged(IOException failure) {
        if (!(failure instanceof FileNotFoundException
                || failure instanceof AccessControlException
                || failure instanceof AccessDeniedException
                || failure instanceof ChecksumException)) {
            outage = failure;
        }
        return failure;
    }
}
