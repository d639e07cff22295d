package org.rdmascope.source.live;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.file.Captures;

/** Where live packets come from. Nothing is opened before {@link LiveCapture#start}. */
public final class Source {
    private interface Opener {
        Feed open(Consumer<String> notices) throws IOException;
    }

    /** The devices of this machine among the sources, and their capture filter. */
    record Local(List<Device> devices, String filter) {}

    private final String name;
    private final @Nullable Local local;
    private final boolean surelyLive;
    private final Opener opener;

    private Source(String name, boolean surelyLive, Opener opener) {
        this(name, surelyLive, null, opener);
    }

    private Source(String name, boolean surelyLive, @Nullable Local local, Opener opener) {
        this.local = local;
        this.name = name;
        this.surelyLive = surelyLive;
        this.opener = opener;
    }

    public static Source device(Device device, DeviceSettings settings) {
        return new Source(
                device.name(),
                true,
                new Local(List.of(device), settings.filter()),
                notices -> DeviceFeeds.open(device, settings, notices));
    }

    /** Several sources at once, each as an interface of its own. If one cannot be opened, none is. */
    public static Source together(List<Source> sources) {
        List<Source> all = List.copyOf(sources);
        if (all.size() == 1) {
            return all.get(0);
        }
        List<String> names = all.stream().map(Source::name).toList();
        List<Local> locals =
                all.stream().map(Source::local).flatMap(Optional::stream).toList();
        Local local = locals.isEmpty()
                ? null
                : new Local(
                        locals.stream().flatMap(one -> one.devices().stream()).toList(),
                        locals.get(0).filter());
        return new Source(String.join(" and ", names), all.stream().anyMatch(Source::isSurelyLive), local, notices -> {
            List<Feed> feeds = new ArrayList<>();
            try {
                for (Source source : all) {
                    feeds.add(source.open(notices));
                }
            } catch (IOException e) {
                feeds.forEach(Feed::abandon);
                throw e;
            }
            return new MergedFeed(feeds, names, notices);
        });
    }

    /** A program that writes a capture to its standard output. No shell sees the arguments. */
    public static Source command(List<String> arguments) {
        List<String> words = List.copyOf(arguments);
        return new Source(String.join(" ", words), true, notices -> {
            if (words.isEmpty()) {
                throw new CaptureException("the command is empty");
            }
            return new CommandFeed(words, frame -> {});
        });
    }

    /** A stream, such as standard input, that may carry a live capture or a finished one. */
    public static Source stream(String name, InputStream stream) {
        return new Source(name, false, notices -> new StreamFeed(name, () -> stream));
    }

    /** A named pipe. The capture waits for its writer. */
    public static Source pipe(Path pipe) {
        String name = pipe.toString();
        return new Source(name, false, notices -> new StreamFeed(name, () -> Captures.stream(pipe)));
    }

    /** A file from its start, and then as it grows. */
    public static Source growingFile(Path file) {
        return new Source(file.toString(), true, notices -> new GrowingFile(file));
    }

    /** Whether the path is a named pipe or the like, which can be read only once and only in order. */
    public static boolean isPipe(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    }

    /** The same source, taken to be live from its first byte; see {@link LiveCapture#isLive}. */
    public Source asLive() {
        return new Source(name, true, local, opener);
    }

    /** The same source, with no snapshots of this host among its packets. */
    public Source withoutHost() {
        return new Source(name, surelyLive, opener);
    }

    /** The same source, with these blocks before its first packet. */
    public Source precededBy(List<CustomBlock> blocks) {
        List<CustomBlock> first = List.copyOf(blocks);
        return first.isEmpty()
                ? this
                : new Source(name, surelyLive, local, notices -> new Prefaced(first, open(notices)));
    }

    private record Prefaced(List<CustomBlock> blocks, Feed feed) implements Feed {
        @Override
        public void run(Outlet outlet) throws IOException {
            for (CustomBlock block : blocks) {
                outlet.accept(block);
            }
            feed.run(outlet);
        }

        @Override
        public void stop() {
            feed.stop();
        }

        @Override
        public boolean isDraining() {
            return feed.isDraining();
        }

        @Override
        public void abandon() {
            feed.abandon();
        }

        @Override
        public long quietUntil() {
            return feed.quietUntil();
        }
    }

    Optional<Local> local() {
        return Optional.ofNullable(local);
    }

    public String name() {
        return name;
    }

    boolean isSurelyLive() {
        return surelyLive;
    }

    /** @param notices hears what the user should know, now and while the feed runs */
    Feed open(Consumer<String> notices) throws IOException {
        return opener.open(notices);
    }
}
