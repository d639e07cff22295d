package org.rdmascope.capture;

/** The containers that can be written. Both keep times in nanoseconds. */
public enum CaptureFormat {
    PCAP,
    PCAPNG
}
