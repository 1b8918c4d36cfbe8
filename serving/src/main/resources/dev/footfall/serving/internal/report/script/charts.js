// Charts, by Apache ECharts.

const COLORS = ['#2563b8', '#e08a1e', '#2a9d7c', '#c9485b', '#7a5cc2', '#3fa9d4', '#9a7b4f', '#a8b1bf'];
const PLAIN_AXIS = {axisTick: {show: false}, axisLine: {show: false}};

function drawChart(id, option) {
  const place = element(`#${id} .chart`);
  let chart = echarts.getInstanceByDom(place);
  if (!chart) {
    chart = echarts.init(place, null, {renderer: 'svg'});
    new ResizeObserver(() => place.clientWidth > 0 && chart.resize()).observe(place);
  }
  chart.setOption(
    {
      animation: false,
      color: COLORS,
      aria: {enabled: true},
      textStyle: {fontFamily: 'system-ui, sans-serif'},
      grid: {left: 8, right: 20, top: 34, bottom: 4, containLabel: true},
      ...option,
      tooltip: {confine: true, ...option.tooltip, renderMode: 'richText'},
    },
    {notMerge: true},
  );
}
