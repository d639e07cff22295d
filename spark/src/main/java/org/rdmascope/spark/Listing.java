package org.rdmascope.spark;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.file.Ring;

/** Finds the captures that some globs name, on any Hadoop file system. */
final class Listing {
    private final Configuration hadoop;
    private final Map<String, FileStatus> files = new TreeMap<>();

    Listing(Configuration hadoop) {
        this.hadoop = hadoop;
    }

    /** The largest first, so that the job does not end with one long task. */
    List<Capture> captures(List<String> globs, Request.Grouping grouping) throws IOException {
        for (String glob : globs) {
            Path pattern = new Path(glob);
            FileSystem system = CaptureFiles.systemOf(pattern, hadoop);
            List<FileStatus> matches = matches(system, pattern);
            if (matches.isEmpty()) {
                throw new FileNotFoundException("no file matches " + glob);
            }
            for (FileStatus match : matches) {
                if (!isHidden(match) || match.getPath().getName().equals(pattern.getName())) {
                    add(system, match);
                }
            }
        }
        List<Capture> captures = new ArrayList<>();
        for (List<String> group : groups(grouping)) {
            captures.add(new Capture(
                    group,
                    group.stream().mapToLong(name -> statusOf(name).getLen()).sum(),
                    hostsOf(statusOf(group.get(0)))));
        }
        captures.sort(Comparator.comparingLong(Capture::bytes).reversed());
        return captures;
    }

    /** Hadoop's own matching fails on a name with a colon, such as a time of day, so it gets only the folders. */
    private static List<FileStatus> matches(FileSystem system, Path pattern) throws IOException {
        GlobFilter name = new GlobFilter(pattern.getName());
        List<FileStatus> found = new ArrayList<>();
        for (FileStatus folder : Objects.requireNonNullElse(
                system.globStatus(Objects.requireNonNullElse(pattern.getParent(), pattern)), new FileStatus[0])) {
            if (folder.isDirectory()) {
                found.addAll(List.of(system.listStatus(folder.getPath(), name)));
            }
        }
        return found;
    }

    private void add(FileSystem system, FileStatus found) throws IOException {
        if (!found.isDirectory()) {
            files.put(found.getPath().toString(), found);
            return;
        }
        for (FileStatus child : system.listStatus(found.getPath())) {
            if (!isHidden(child)) {
                add(system, child);
            }
        }
    }

    /** Hadoop's rule, which covers its checksums and markers, and files that are still being written. */
    private static boolean isHidden(FileStatus file) {
        String name = file.getPath().getName();
        return name.startsWith(".") || name.startsWith("_") || name.endsWith("._COPYING_");
    }

    private FileStatus statusOf(String name) {
        return Objects.requireNonNull(files.get(name));
    }

    private Collection<List<String>> groups(Request.Grouping grouping) {
        return switch (grouping) {
            case RING ->
                Ring.find(new CaptureFiles(List.copyOf(files.keySet()), hadoop).files()).stream()
                        .map(ring -> ring.stream().map(CaptureFile::name).toList())
                        .toList();
            case FOLDER ->
                files.keySet().stream()
                        .collect(Collectors.groupingBy(
                                name -> statusOf(name).getPath().getParent(), TreeMap::new, Collectors.toList()))
                        .values();
            case NONE -> files.keySet().stream().map(List::of).toList();
        };
    }

    /** A file system with no locality says "localhost". */
    private List<String> hostsOf(FileStatus file) throws IOException {
        List<String> hosts = new ArrayList<>();
        for (BlockLocation block : CaptureFiles.systemOf(file.getPath(), hadoop).getFileBlockLocations(file, 0, 1)) {
            hosts.addAll(List.of(block.getHosts()));
        }
        hosts.removeIf("localhost"::equals);
        return hosts;
    }
}
