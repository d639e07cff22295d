package org.rdmascope.model.path;

import java.io.Serializable;

/** A frame of several files that were read as one, as its own file numbers it. */
public record FramePlace(long frame, String file, long frameInFile) implements Serializable {}
