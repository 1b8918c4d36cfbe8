dev.footfall.runners.direct.internal.Generate
