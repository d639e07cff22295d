package org.rdmascope.cli.terminal;

/** Arguments that parse but make no sense together. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UsageException(String message) {
        super(message);
    }
}
