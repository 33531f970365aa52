/** Later signals are ignored: a terminal, npm and the cluster's primary may each pass on the same one. */
export const stopSignal = () => new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
