package org.rdmascope.analysis.commands;

import org.rdmascope.protocol.spi.Command;

/** A ping, a login step or a task management request has ended. It is judged like a command, and is no result. */
public record Housekeeping(Command request) {}
