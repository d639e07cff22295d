package org.rdmascope.output.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Finding;

/**
 * What a report says of a finding and of those like it.
 *
 * @param summary null if the verdict has said it
 * @param consequences those that are told in full
 */
record Passage(
        Finding finding, String heading, @Nullable String summary, List<Line> lines, List<Passage> consequences) {}
