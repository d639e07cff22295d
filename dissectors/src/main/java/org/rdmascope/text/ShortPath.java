package org.rdmascope.text;

import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names files without their folders, which say nothing to a reader and may name a user or a customer. */
public final class ShortPath {
    /** A tap's name goes on after its file's, with an interface such as Ethernet1/1. */
    private static final Pattern END_OF_FILE = Pattern.compile("\\.(?:pcap|pcapng|erf|cap)(?:\\.\\w+)? ");

    private static final Pattern FOLDERS = Pattern.compile("(?<![^ ])/(?:[^/:]+/)*");

    private ShortPath() {}

    /** For a message about a file, in which its path comes before a colon. */
    public static String inMessage(String message) {
        return FOLDERS.matcher(message).replaceAll("");
    }

    /** With only as many folders as tell it from the others, and never from the root. */
    public static String of(String path, Collection<String> all) {
        Matcher end = END_OF_FILE.matcher(path);
        int slash = path.lastIndexOf('/', end.find() ? end.start() : path.length());
        while (slash > 0 && isShared(path.substring(slash), path, all)) {
            slash = path.lastIndexOf('/', slash - 1);
        }
        return path.substring(slash + 1);
    }

    private static boolean isShared(String ending, String path, Collection<String> all) {
        return all.stream().anyMatch(other -> !other.equals(path) && ("/" + other).endsWith(ending));
    }
}
