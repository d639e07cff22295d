/** Refused requests, memory keys and read depths. */
package org.rdmascope.diagnosis.memory;
