package org.rdmascope.cli;

import java.util.List;
import org.rdmascope.live.Device;
import org.rdmascope.text.Words;

/** What {@code -D} prints: tshark's {@code 1. name (description)}. */
final class DeviceList {
    private DeviceList() {}

    static String of(List<Device> devices) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < devices.size(); i++) {
            Device device = devices.get(i);
            text.append(Words.printable((i + 1) + ". " + device.name() + " (" + device.describe() + ")"))
                    .append('\n');
        }
        return text.toString();
    }
}
