package org.rdmascope.diagnosis;

import org.rdmascope.model.Finding;

public interface FindingListener {
    /** The first occurrence of a finding, as soon as it is certain. Its count and cost may grow. */
    default void onset(Finding finding) {}

    /** The finished row, when its connection or the capture ends. */
    default void finding(Finding finding) {}
}
