package org.rdmascope.output.share;

import java.util.List;
import org.rdmascope.text.Words;

/**
 * What a shared copy lacks and what it still tells.
 *
 * @param zeroedBytes of its {@code bytes}, those that were not zero in the original and are now
 * @param blankHeaders how many were left blank, since they or the header before them held an illegal value
 * @param replaced the kinds of thing that were found and given pseudonyms
 * @param differences the findings and tables in which the analysis of the copy differs from the original's
 */
public record ShareSummary(
        long frames,
        long framesLeftOut,
        long bytes,
        long zeroedBytes,
        long blankHeaders,
        List<String> replaced,
        List<String> differences) {
    public List<String> paragraphs() {
        return List.of(
                "Removed: payloads, immediate data and every other byte that is not listed as safe ("
                        + Words.size(zeroedBytes)
                        + " zeroed of "
                        + Words.size(bytes) + "), "
                        + (blankHeaders == 0 ? "" : Words.count(blankHeaders, "header") + " that made no sense, ")
                        + Words.count(framesLeftOut, "frame")
                        + " of other traffic, and all comments, interface names and host snapshots.",
                "Replaced: " + (replaced.isEmpty() ? "nothing was found to replace" : String.join(", ", replaced))
                        + ".",
                "Remains: times, sizes and protocol headers, and in them ports, VLANs, LIDs, partition and queue keys,"
                        + " QP numbers, memory keys and addresses, command tags, block and file offsets, login settings,"
                        + " storage models and firmware versions, which addresses share a prefix, and the length and"
                        + " separators of names.",
                differences.isEmpty()
                        ? "Checked: the copy has the same findings, operations and commands as the original."
                        : "Differs from the original, for lack of what was removed: " + String.join(", ", differences)
                                + ".");
    }
}
