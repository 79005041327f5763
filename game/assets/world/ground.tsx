<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ground" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="ground.png" width="256" height="192"/>
 <tile id="128">
  <animation>
   <frame tileid="128" duration="160"/>
   <frame tileid="130" duration="160"/>
   <frame tileid="132" duration="160"/>
   <frame tileid="134" duration="160"/>
  </animation>
 </tile>
 <tile id="129">
  <animation>
   <frame tileid="129" duration="160"/>
   <frame tileid="131" duration="160"/>
   <frame tileid="133" duration="160"/>
   <frame tileid="135" duration="160"/>
  </animation>
 </tile>
 <tile id="136">
  <animation>
   <frame tileid="136" duration="160"/>
   <frame tileid="138" duration="160"/>
   <frame tileid="140" duration="160"/>
   <frame tileid="142" duration="160"/>
  </animation>
 </tile>
 <tile id="137">
  <animation>
   <frame tileid="137" duration="160"/>
   <frame tileid="139" duration="160"/>
   <frame tileid="141" duration="160"/>
   <frame tileid="143" duration="160"/>
  </animation>
 </tile>
 <tile id="144">
  <animation>
   <frame tileid="144" duration="80"/>
   <frame tileid="146" duration="80"/>
   <frame tileid="148" duration="80"/>
   <frame tileid="150" duration="80"/>
  </animation>
 </tile>
 <tile id="145">
  <animation>
   <frame tileid="145" duration="80"/>
   <frame tileid="147" duration="80"/>
   <frame tileid="149" duration="80"/>
   <frame tileid="151" duration="80"/>
  </animation>
 </tile>
 <tile id="152">
  <animation>
   <frame tileid="152" duration="80"/>
   <frame tileid="154" duration="80"/>
   <frame tileid="156" duration="80"/>
   <frame tileid="158" duration="80"/>
  </animation>
 </tile>
 <tile id="153">
  <animation>
   <frame tileid="153" duration="80"/>
   <frame tileid="155" duration="80"/>
   <frame tileid="157" duration="80"/>
   <frame tileid="159" duration="80"/>
  </animation>
 </tile>
 <tile id="160">
  <animation>
   <frame tileid="160" duration="80"/>
   <frame tileid="164" duration="80"/>
   <frame tileid="168" duration="80"/>
   <frame tileid="172" duration="80"/>
  </animation>
 </tile>
 <tile id="161">
  <animation>
   <frame tileid="161" duration="80"/>
   <frame tileid="165" duration="80"/>
   <frame tileid="169" duration="80"/>
   <frame tileid="173" duration="80"/>
  </animation>
 </tile>
 <tile id="162">
  <animation>
   <frame tileid="162" duration="80"/>
   <frame tileid="166" duration="80"/>
   <frame tileid="170" duration="80"/>
   <frame tileid="174" duration="80"/>
  </animation>
 </tile>
 <tile id="163">
  <animation>
   <frame tileid="163" duration="80"/>
   <frame tileid="167" duration="80"/>
   <frame tileid="171" duration="80"/>
   <frame tileid="175" duration="80"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Ground" type="corner" tile="-1">
   <wangcolor name="Earth" color="#a46e54" tile="-1" probability="1"/>
   <wangcolor name="Cave" color="#5c7096" tile="-1" probability="1"/>
   <wangtile tileid="69" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="70" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="71" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="72" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="73" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="74" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="75" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="76" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="77" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="78" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="79" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="85" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="86" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="87" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="88" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="89" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="90" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="91" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="92" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="93" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="99" wangid="0,0,0,2,0,2,0,0"/>
   <wangtile tileid="100" wangid="0,0,0,2,0,2,0,0"/>
   <wangtile tileid="101" wangid="0,0,0,2,0,2,0,0"/>
   <wangtile tileid="102" wangid="0,2,0,0,0,0,0,2"/>
   <wangtile tileid="103" wangid="0,2,0,0,0,0,0,2"/>
   <wangtile tileid="104" wangid="0,2,0,2,0,0,0,0"/>
   <wangtile tileid="105" wangid="0,2,0,2,0,0,0,0"/>
   <wangtile tileid="106" wangid="0,0,0,0,0,2,0,2"/>
   <wangtile tileid="107" wangid="0,0,0,0,0,2,0,2"/>
   <wangtile tileid="108" wangid="0,0,0,2,0,0,0,0"/>
   <wangtile tileid="109" wangid="0,0,0,0,0,2,0,0"/>
   <wangtile tileid="110" wangid="0,2,0,0,0,0,0,0"/>
   <wangtile tileid="111" wangid="0,2,0,0,0,0,0,0"/>
   <wangtile tileid="112" wangid="0,0,0,0,0,0,0,2"/>
   <wangtile tileid="113" wangid="0,0,0,0,0,0,0,2"/>
   <wangtile tileid="114" wangid="0,2,0,2,0,2,0,0"/>
   <wangtile tileid="115" wangid="0,0,0,2,0,2,0,2"/>
   <wangtile tileid="116" wangid="0,2,0,2,0,0,0,2"/>
   <wangtile tileid="117" wangid="0,2,0,0,0,2,0,2"/>
   <wangtile tileid="118" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
 </wangsets>
</tileset>
