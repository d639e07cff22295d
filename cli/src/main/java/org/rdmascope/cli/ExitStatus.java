package org.rdmascope.cli;

final class ExitStatus {
    static final int OK = 0;
    static final int USAGE = 1;
    static final int BAD_INPUT = 2;
    static final int FINDINGS = 3;
    static final int INTERRUPTED = 130;

    private ExitStatus() {}
}
