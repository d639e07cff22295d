/** The flight recorder, which saves the packets around a finding. */
package org.rdmascope.store.recorder;
