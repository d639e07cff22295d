package org.rdmascope.output.share;

import java.util.List;
import org.rdmascope.text.Words;

/**
 * What a shared copy lacks and what it still tells.
 *
 * @param zeroedBytes of its {@code bytes}, those that were not zero in the original and are now
 * @param replaced the kinds of thing that were found and given pseudonyms
 * @param differences the findings and tables in which the analysis of the copy differs from the original's
 */
public record ShareSummary(
        long frames,
        long framesLeftOut,
        long bytes,
        long zeroedBytes,
        List<String> replaced,
        List<String> differences) {
    public List<String> paragraphs() {
        return List.of(
                "Removed: payloads and every byte that rdmascope does not decode (" + Words.size(zeroedBytes)
                        + " zeroed of "
                        + Words.size(bytes) + "), " + Words.count(framesLeftOut, "frame")
                        + " of other traffic, and all comments, interface names and host snapshots.",
                "Replaced: " + (replaced.isEmpty() ? "nothing was found to replace" : String.join(", ", replaced))
                        + ".",
                "Remains: times, sizes and protocol headers, and in them ports, VLANs, LIDs, partition and queue keys,"
                        + " QP numbers, memory keys and addresses, immediate data, block and file offsets, login settings,"
                        + " storage models and firmware versions, which addresses share a prefix, and the length and"
                        + " punctuation of names.",
                differences.isEmpty()
                        ? "Checked: the copy has the same findings, operations and commands as the original."
                        : "Differs from the original, for lack of what was removed: " + String.join(", ", differences)
                                + ".");
    }
}
