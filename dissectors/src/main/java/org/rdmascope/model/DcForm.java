package org.rdmascope.model;

/** The two layouts of the DC header. */
public enum DcForm {
    NONE,
    SHORT,
    LONG
}
