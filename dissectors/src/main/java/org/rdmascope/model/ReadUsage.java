package org.rdmascope.model;

import java.io.Serializable;

/**
 * How one side used its read depth.
 *
 * @param count READs and atomics, without a ready-to-receive message
 * @param peak the most seen outstanding at once, or {@link ReadLimit#UNKNOWN} if responses cannot be seen
 * @param nanosReading from the first request to the last response
 */
public record ReadUsage(
        ReadLimit limit, long count, int peak, long peakFrame, long nanosAtLimit, long nanosReading, Verdict verdict)
        implements Serializable {
    public enum Verdict {
        NO_READS("no READs"),
        WITHIN("within the limit"),
        LIMITED_BY_DEPTH("limited by depth"),
        WITHIN_GRANT("above the request, within the grant"),
        ROUNDED_UP("above the advertised value, explained by rounding up to a power of two"),
        EXCEEDED("exceeded"),
        NOT_JUDGED("not judged");

        private final String words;

        Verdict(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    public long percentAtLimit() {
        return nanosReading <= 0 ? 0 : Math.round(100.0 * nanosAtLimit / nanosReading);
    }
}
