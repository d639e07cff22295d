package org.rdmascope.engine;

/** Receives the rows of the tables as each is completed. */
public interface Results {
    Results NONE = new Results() {};
}
