package org.rdmascope.diagnosis;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.rdmascope.diagnosis.delivery.BlockageCause;
import org.rdmascope.diagnosis.delivery.ResendCause;
import org.rdmascope.diagnosis.memory.RefusalCheck;
import org.rdmascope.diagnosis.setup.SequelOfRefusal;
import org.rdmascope.diagnosis.storage.WaitCause;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.ConformanceRule;
import org.rdmascope.model.rule.DatagramRule;
import org.rdmascope.model.rule.DcRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.DepthRule;
import org.rdmascope.model.rule.DuplicationRule;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.model.rule.FallbackRule;
import org.rdmascope.model.rule.HostRule;
import org.rdmascope.model.rule.KeyRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.SessionRule;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.model.rule.TapRule;

/** Every kind of finding: those of the catalogue, and the explanations that bring their own. */
public final class Rules {
    private Rules() {}

    public static List<Rule> all() {
        Stream<Rule> ofExplanations = Stream.of(
                        BlockageCause.ALL, ResendCause.ALL, SequelOfRefusal.ALL, RefusalCheck.READINGS, WaitCause.ALL)
                .flatMap(List::stream)
                .filter(Rule.class::isInstance)
                .map(Rule.class::cast);
        Stream<Rule> catalogue = Stream.<Rule[]>of(
                        SetupRule.values(),
                        DepthRule.values(),
                        KeyRule.values(),
                        DeliveryRule.values(),
                        TapRule.values(),
                        CommandRule.values(),
                        SessionRule.values(),
                        FabricRule.values(),
                        ChangeRule.values(),
                        ConformanceRule.values(),
                        DcRule.values(),
                        DatagramRule.values(),
                        DuplicationRule.values(),
                        FallbackRule.values(),
                        HostRule.values(),
                        CaptureRule.values())
                .flatMap(Stream::of);
        return Stream.concat(catalogue, ofExplanations).toList();
    }

    public static Optional<Rule> withId(String id) {
        return all().stream().filter(rule -> rule.id().equals(id)).findFirst();
    }
}
