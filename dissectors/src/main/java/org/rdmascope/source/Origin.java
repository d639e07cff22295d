package org.rdmascope.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where frames were captured: one interface of one file. All its frames share one instance.
 *
 * @param file the file's name as the user gave it; empty for a stream with no name
 * @param interfaceId within that file, counting across its sections; for ERF, the card's port
 * @param bitsPerSecond the link's speed; 0 if the file does not state it
 * @param interfaceComments what the file says about this interface
 * @param captureComments what the file says about the capture as a whole
 */
public record Origin(
        String file,
        int interfaceId,
        @Nullable String interfaceName,
        @Nullable String interfaceDescription,
        long bitsPerSecond,
        List<String> interfaceComments,
        List<String> captureComments) {
    public static final Origin UNKNOWN = of("");

    public Origin {
        interfaceComments = List.copyOf(interfaceComments);
        captureComments = List.copyOf(captureComments);
    }

    /** The only interface of a file that does not describe it. */
    public static Origin of(String file) {
        return new Origin(file, 0, null, null, 0, List.of(), List.of());
    }

    public Origin withInterfaceId(int id) {
        return new Origin(
                file, id, interfaceName, interfaceDescription, bitsPerSecond, interfaceComments, captureComments);
    }
}
