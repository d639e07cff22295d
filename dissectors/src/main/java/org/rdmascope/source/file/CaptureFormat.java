package org.rdmascope.source.file;

/** The containers that can be written. Both keep times in nanoseconds. */
public enum CaptureFormat {
    PCAP,
    PCAPNG
}
