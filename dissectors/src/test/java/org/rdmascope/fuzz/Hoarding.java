package org.rdmascope.fuzz;

import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.OptionalLong;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.output.report.Report;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/** Synthetic traffic that opens state and never closes it, of each kind that has a budget. */
enum Hoarding {
    UNPAIRED_QUEUE_PAIRS {
        @Override
        void add(Trace trace, int count) {
            for (int qp = 0; qp < count; qp++) {
                new RoceDialogue(trace, 1, 2, 0x11, 0x100000 + qp).requestRead(ACTIVE, 0x1501, 0, 8);
            }
        }
    },
    ROCE_STORAGE_CONNECTIONS {
        @Override
        void add(Trace trace, int count) {
            for (int qp = 0; qp < count; qp++) {
                use(new RoceDialogue(trace, 3, 4, 0x100 + qp, 0x400000 + qp));
            }
        }
    },
    IWARP_STORAGE_CONNECTIONS {
        @Override
        void add(Trace trace, int count) {
            for (int port = 0; port < count; port++) {
                use(new IwarpDialogue(trace, 4000 + port % 60_000));
            }
        }
    },
    READS {
        @Override
        void add(Trace trace, int count) {
            Dialogue dialogue = new RoceDialogue(trace, 5, 6, 0x11, 0x22).connect(16);
            dialogue.read(ACTIVE, 0x1501, 0, new byte[8]);
            for (int i = 0; i < count; i++) {
                dialogue.requestRead(ACTIVE, 0x1501, 0, 8);
            }
        }
    },
    KEYS {
        @Override
        void add(Trace trace, int count) {
            Dialogue dialogue = new RoceDialogue(trace, 7, 8, 0x11, 0x22).connect(16);
            for (long key = 1; key <= count; key++) {
                dialogue.write(ACTIVE, key << 8, 0, new byte[8]);
            }
        }
    },
    COMMANDS {
        @Override
        void add(Trace trace, int count) {
            Dialogue dialogue = storage(new RoceDialogue(trace, 9, 10, 0x11, 0x22));
            for (long tag = 1; tag <= count; tag++) {
                dialogue.send(ACTIVE, IserMessages.read(tag, tag << 8, 0, 512));
            }
        }
    };

    abstract void add(Trace trace, int count);

    private static Dialogue storage(Dialogue dialogue) {
        return dialogue.connect(IserMessages.PORT, 16, IserMessages.privateData(true), IserMessages.privateData(true));
    }

    private static void use(Dialogue dialogue) {
        storage(dialogue).send(ACTIVE, IserMessages.read(1, 0x1501, 0, 8));
        dialogue.write(PASSIVE, 0x1501, 0, new byte[8]);
        dialogue.sendWithInvalidate(PASSIVE, 0x1501, IserMessages.response(1, 0));
    }

    /** Prints the report on this many of every kind, in one capture. */
    public static void main(String[] arguments) {
        Report report = new Report("hoard");
        Bus results = new Bus();
        report.watch(results);
        Engine engine = new Engine(Options.DEFAULT, results, null);
        Trace trace = new Trace(engine::accept, 100);
        for (Hoarding kind : values()) {
            kind.add(trace, Integer.parseInt(arguments[0]));
        }
        engine.finish(OptionalLong.empty());
        report.findings().forEach(finding -> System.out.println(finding.summary()));
        System.out.println("finished");
    }
}
