package org.rdmascope.diagnosis.contrast;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.Value;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Labels;

/** What the wire showed of a command, kept so that it can be compared after the engine has let it go. */
public record Specimen(int connectionId, TimeSpan span, Values ofPath, Values own) implements Case {
    /** One for each attribute of a list, or null where it does not apply. */
    public record Values(List<@Nullable Value> all) {}

    /** Commands with equal paths have equal values of all attributes that are not their own. */
    public record Path(int connection, Side from, Labels labels, boolean isEcnCapable) {
        public static Path of(Command command) {
            Endpoint sender = command.connection.end(command.from);
            return new Path(command.connection.id, command.from, sender.dataLabels, sender.isEcnCapable);
        }
    }

    private static final List<Attribute> OWN =
            Stream.of(Attribute.values()).filter(Attribute::isOfCommand).toList();
    private static final List<Attribute> OF_PATH = Stream.of(Attribute.values())
            .filter(attribute -> !attribute.isOfCommand())
            .toList();

    public static Values ownValues(Command command) {
        return read(OWN, command);
    }

    public static Values pathValues(Command command) {
        return read(OF_PATH, command);
    }

    private static Values read(List<Attribute> attributes, Command command) {
        Trial trial = Trial.of(command);
        List<@Nullable Value> values = new ArrayList<>(attributes.size());
        for (Attribute attribute : attributes) {
            values.add(attribute.valueOf(trial));
        }
        return new Values(values);
    }

    @Nullable
    Value valueOf(Attribute attribute) {
        return attribute.isOfCommand()
                ? own.all.get(OWN.indexOf(attribute))
                : ofPath.all.get(OF_PATH.indexOf(attribute));
    }

    @Override
    public long weight() {
        return 1;
    }
}
