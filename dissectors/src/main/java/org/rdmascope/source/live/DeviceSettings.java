package org.rdmascope.source.live;

/**
 * How to capture on a device.
 *
 * @param filter in libpcap's syntax; empty for every packet
 * @param snapLength the most bytes to keep of a packet
 * @param bufferBytes the kernel's buffer, which absorbs bursts
 */
public record DeviceSettings(String filter, int snapLength, int bufferBytes, boolean promiscuous) {
    public static final DeviceSettings DEFAULT = new DeviceSettings("", 262_144, 64 << 20, true);

    public DeviceSettings withFilter(String other) {
        return new DeviceSettings(other, snapLength, bufferBytes, promiscuous);
    }
}
