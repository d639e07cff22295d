package org.rdmascope.cli.terminal;

public final class ExitStatus {
    public static final int OK = 0;
    public static final int USAGE = 1;
    public static final int BAD_INPUT = 2;
    public static final int FINDINGS = 3;
    public static final int INCONCLUSIVE = 4;
    public static final int INTERRUPTED = 130;

    private ExitStatus() {}
}
