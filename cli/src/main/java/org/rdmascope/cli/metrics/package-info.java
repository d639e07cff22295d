/** What a long run tells Prometheus. docs/metrics.md lists every metric. */
package org.rdmascope.cli.metrics;
