package org.rdmascope.model;

import java.io.Serializable;

/**
 * A set-up that one side refused.
 *
 * @param code the CM reject reason or Terminate cause, or -1
 */
public record Rejection(Stage stage, Side by, Moment at, int code, String reason) implements Serializable {
    public enum Stage {
        CM("the CM handshake"),
        MPA("the MPA handshake"),
        READY_TO_RECEIVE("the ready-to-receive stage after the MPA handshake"),
        DC("the DC connect");

        private final String words;

        Stage(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }
}
