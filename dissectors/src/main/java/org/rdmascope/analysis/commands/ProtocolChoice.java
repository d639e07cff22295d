package org.rdmascope.analysis.commands;

import org.rdmascope.model.Side;
import org.rdmascope.protocol.spi.Protocol;

/** A connection's upper protocol, and what decided that. */
public record ProtocolChoice(Protocol protocol, Basis basis, Side initiator) {
    public enum Basis {
        USER("chosen with -d"),
        SETUP("from the set-up"),
        PROBE("recognised from its messages");

        private final String words;

        Basis(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }
}
