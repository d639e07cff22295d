/** Findings that rest on the hosts' own snapshots. */
package org.rdmascope.diagnosis.hosts;
