package org.rdmascope.transport.event;

import org.rdmascope.model.Moment;
import org.rdmascope.model.Side;

/** {@code receiver} told its peer for a long time that it had no room for more bytes. */
public record WindowClosed(Connection connection, Side receiver, Moment from, Moment to, boolean reopened) {}
