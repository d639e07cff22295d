package org.rdmascope.model;

public enum ConnectionState {
    OPEN,
    CLOSED,
    REJECTED,
    UNANSWERED,
    FAILED
}
