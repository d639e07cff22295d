/** Commands that failed or waited, and sessions that were interrupted. */
package org.rdmascope.diagnosis.storage;
