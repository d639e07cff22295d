package org.rdmascope.source;

/**
 * A frame's part in a capture where several taps saw the same packets.
 *
 * @param copyOf the frame that is analysed in its place, or 0
 * @param borrowed whether it stands in for a frame of another tap, on whose link its MAC addresses, tag and TTL mean nothing
 * @param loans how many borrowed frames were made of this one
 * @param trafficClass replaces the packet's own, so that a congestion mark from further on counts; -1 leaves it
 * @param skip with {@code bytes}, the part of a TCP payload to analyse
 * @param bytes -1 for all
 */
public record TapNote(String tap, long copyOf, boolean borrowed, int loans, int trafficClass, int skip, int bytes) {}
