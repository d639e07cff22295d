package org.rdmascope.diagnosis;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.contrast.Trial;
import org.rdmascope.model.Address;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.Symptom;

/** What an observation amounts to: one occurrence of a finding. Those with the same rule, connection and variant fold. */
public final class Claim implements Settlement {
    final Rule rule;
    Severity severity;
    boolean acrossConnections;
    String variant = "";

    @Nullable
    Symptom symptom;

    long count = 1;
    Cost cost = Cost.NONE;

    /** How many packets must have been lost for each occurrence. */
    long lostPackets = 1;

    @Nullable
    Trial failure;

    @Nullable
    Breach breach;

    /** The name of the field that is wrong in its last frame, or empty. */
    String wrongField = "";

    boolean wasLetPass;

    /** See {@link #inHeadline}; negative if it is no such note. */
    long weight = -1;

    private Sentence sentence;
    private @Nullable Address atFault;
    private @Nullable String applicationError;
    private @Nullable String advice;
    private Finding.Confidence confidence = Finding.Confidence.PROVEN;

    public Claim(Rule rule, Severity severity, Sentence sentence) {
        this.rule = rule;
        this.severity = severity;
        this.sentence = sentence;
        symptom = rule.definition().symptom();
    }

    public Sentence sentence() {
        return sentence;
    }

    /** Folds with the same claim on other connections, as equal attempts do. */
    public Claim alsoOnOthers() {
        acrossConnections = true;
        return this;
    }

    public Claim variant(String name) {
        variant = name;
        return this;
    }

    public Claim times(long occurrences) {
        count = occurrences;
        return this;
    }

    public Claim cost(Cost paid) {
        cost = paid;
        return this;
    }

    /** So many tries in a row were in vain, which takes a cause of that size. */
    public Claim afterTries(long tries) {
        lostPackets = tries;
        return this;
    }

    public Claim seenAs(@Nullable String error) {
        applicationError = error;
        return this;
    }

    /** Where the facts make it another symptom than its rule's usual one. */
    public Claim is(Symptom kind) {
        symptom = kind;
        return this;
    }

    public Claim breaks(Breach broken, Address culprit) {
        breach = broken;
        atFault = culprit;
        return marking(broken.field);
    }

    public Claim marking(String field) {
        wrongField = field;
        return this;
    }

    /** Its peer went on as if nothing had happened, so it accounts for no later fault. */
    public Claim letPass() {
        wasLetPass = true;
        return this;
    }

    /** What failed, to be compared with what worked. */
    public Claim of(Trial trial) {
        failure = trial;
        return this;
    }

    /** Only where the wire shows that the trouble is in this host or on its own link, and not on the path. */
    public Claim by(Address culprit) {
        atFault = culprit;
        return this;
    }

    /** For a note that answers a question of its own. The one that accounts for most time joins the verdict's headline. */
    public Claim inHeadline(long nanos) {
        weight = nanos;
        return this;
    }

    /** The wire fits this best, and does not prove it. */
    public Claim likely() {
        confidence = Finding.Confidence.LIKELY;
        return this;
    }

    /** In place of the rule's own advice, where the case or the transport calls for another. */
    public Claim advice(String next) {
        advice = next;
        return this;
    }

    /** For a note whose own words say what is not known. */
    public Undecided undecided(String reason) {
        severity = Severity.INFO;
        return new Undecided(reason, this);
    }

    /** It would be so, but for what the capture may lack. {@code doubt} goes on after "but", and must be a constant. */
    public Undecided unless(String doubt) {
        sentence = sentence.and("; but " + doubt);
        applicationError = null;
        return likely().alsoOnOthers().variant(doubt).undecided("there are signs of " + rule.id() + ", but " + doubt);
    }

    Finding finding(long number, Observation observed, boolean hasTime) {
        return new Finding(
                number,
                rule,
                severity,
                variant,
                observed.connection(),
                observed.connection() == null ? 0 : 1,
                Stream.concat(
                                sentence.hosts(),
                                observed.hosts().stream().flatMap(pair -> Stream.of(pair.lower(), pair.higher())))
                        .toList(),
                atFault,
                breach,
                count,
                observed.frames(),
                hasTime ? observed.span() : null,
                sentence,
                cost,
                applicationError,
                advice != null ? advice : rule.advice(),
                null,
                confidence,
                List.of());
    }
}
