package org.rdmascope.transport;

import org.rdmascope.model.Bus;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.Reviews;

/**
 * What the stages of one run share.
 *
 * @param events between the stages: working state, which its owner may go on changing
 * @param results for the run's user: values of the model
 */
public record Context(FrameNotes notes, Budgets budgets, Bus events, Reviews reviews, Bus results) {
    public Context(FrameNotes notes, Budgets budgets, Bus events, Bus results) {
        this(notes, budgets, events, new Reviews(events), results);
    }
}
