package org.rdmascope.diagnosis.contrast;

/** How likely failures at random would be to cluster as they did. */
final class Chance {
    private Chance() {}

    /** The logarithm of the chance that {@code inside} or more of the failures fall into a group of that size: Fisher's exact test. */
    static double logOfCluster(long population, long group, int failures, int inside) {
        double log = logChoose(group, inside)
                + logChoose(population - group, failures - inside)
                - logChoose(population, failures);
        double tail = 1;
        double term = 1;
        for (int k = inside; k < Math.min(failures, group); k++) {
            term *= (double) (group - k)
                    * (failures - k)
                    / ((k + 1.0) * (double) (population - group - failures + k + 1));
            tail += term;
        }
        return Math.min(0, log + Math.log(tail));
    }

    private static double logChoose(long all, int some) {
        double log = 0;
        for (int i = 1; i <= some; i++) {
            log += Math.log((double) (all - some + i) / i);
        }
        return log;
    }
}
