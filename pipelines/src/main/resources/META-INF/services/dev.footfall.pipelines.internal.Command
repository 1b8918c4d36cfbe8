dev.footfall.pipelines.internal.ServingCommand$Uniques
dev.footfall.pipelines.internal.ServingCommand$Serve
dev.footfall.pipelines.internal.ServingCommand$Publish
dev.footfall.pipelines.internal.ServingCommand$Report
