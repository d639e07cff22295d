package org.rdmascope.model;

public enum Transport {
    INFINIBAND("InfiniBand"),
    ROCEV1("RoCEv1"),
    ROCEV2("RoCEv2"),
    IWARP("iWARP");

    private final String title;

    Transport(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
