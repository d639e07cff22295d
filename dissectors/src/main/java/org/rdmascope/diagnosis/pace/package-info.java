/** Where the time goes between two hosts, and when that changed. */
package org.rdmascope.diagnosis.pace;
