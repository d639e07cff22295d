package org.rdmascope.grammar;

/** What of a connection a grammar can be given. */
public enum Part {
    SEND,
    WRITE,
    IMMEDIATE,
    PRIVATE
}
