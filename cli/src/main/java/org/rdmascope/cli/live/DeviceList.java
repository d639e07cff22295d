package org.rdmascope.cli.live;

import java.util.List;
import org.rdmascope.source.live.Device;
import org.rdmascope.text.Words;

/** What {@code -D} prints: tshark's {@code 1. name (description)}. */
public final class DeviceList {
    private DeviceList() {}

    public static String of(List<Device> devices) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < devices.size(); i++) {
            Device device = devices.get(i);
            text.append(Words.printable((i + 1) + ". " + device.name() + " (" + device.describe() + ")"))
                    .append('\n');
        }
        return text.toString();
    }
}
