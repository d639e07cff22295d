package org.rdmascope.diagnosis.contrast;

import org.rdmascope.model.TimeSpan;

/** What the search compares: a trial while the engine runs, or what was kept of one. */
sealed interface Case permits Trial, Specimen {
    int connectionId();

    TimeSpan span();

    /** How many of its kind it stands for. */
    long weight();
}
